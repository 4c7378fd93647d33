//go:build !purego

// The NEON kernels of line pooling. Each computes exactly what its twin in pooling_portable.go does.

#include "go_asm.h"
#include "textflag.h"
#include "kernels_arm64.h"

#define SMAX32(m, n, d)    OP(0x4EA06400, m, n, d)
#define MLA32(m, n, d)     OP(0x4EA09400, m, n, d) // d += n * m
#define SSHR32(bits, n, d) OP(0x4F000400, (64-bits), n, d)
#define SXTL(n, d)         OP(0x0F10A400, 0, n, d) // widens from 16 bits
#define SXTL2(n, d)        OP(0x4F10A400, 0, n, d)

// OPEN_POOL takes the pool at R9, and leaves its lines in R9 and its grid in R15.
#define OPEN_POOL MOVD pool_grid(R9), R15; MOVD pool_lines(R9), R9

// LOAD_LINE reads into V20 to V23 the line whose offset is at a bit of R6, and STORE_LINE writes it back.
#define LOAD_LINE(bit) UBFX $bit, R6, $16, R7; ADD R9, R7; VLD1 (R7), [V20.S4, V21.S4, V22.S4, V23.S4]
#define STORE_LINE VST1 [V20.S4, V21.S4, V22.S4, V23.S4], (R7)

// SPLIT sorts 32 activations into the even and the odd ones, in V4 to V7.
#define SPLIT(a, b, c, d) VUZP1 b.H8, a.H8, V4.H8; VUZP2 b.H8, a.H8, V5.H8; VUZP1 d.H8, c.H8, V6.H8; VUZP2 d.H8, c.H8, V7.H8

// SEND adds those to the line through the gates at row, which is where summing an embedding leaves it.
#define SEND(row) \
	VLD2.P 32(row), [V26.H8, V27.H8]; MULTIPLY(4, 26, 20, 21); MULTIPLY(5, 27, 20, 21); \
	VLD2.P 32(row), [V26.H8, V27.H8]; MULTIPLY(6, 26, 22, 23); MULTIPLY(7, 27, 22, 23)

#define SEND_TO_OTHERS \
	LOAD_LINE(16); SEND(R11); STORE_LINE; \
	LOAD_LINE(32); SEND(R12); STORE_LINE; \
	LOAD_LINE(48); SEND(R13); STORE_LINE

// SUBTRACT takes a to d from e to h, and SPLIT_NEGATIVE is SPLIT of their negatives.
#define SUBTRACT(a, b, c, d, e, f, g, h) VSUB a.H8, e.H8, e.H8; VSUB b.H8, f.H8, f.H8; VSUB c.H8, g.H8, g.H8; VSUB d.H8, h.H8, h.H8
#define SPLIT_NEGATIVE(a, b, c, d) \
	SPLIT(a, b, c, d); \
	VSUB V4.H8, V31.H8, V4.H8; VSUB V5.H8, V31.H8, V5.H8; VSUB V6.H8, V31.H8, V6.H8; VSUB V7.H8, V31.H8, V7.H8

// LINES_OF puts in R6 the offsets of the lines through the cell of the change at R3.
#define LINES_OF MOVHU CHANGE_POINT(R3), R6; MOVD (R15)(R6<<3), R6

// func updatePooledNEON(after, before *blockSum, b *block, p *pool, filled *pattern.Change, changes []pattern.Change)
TEXT ·updatePooledNEON(SB), NOSPLIT, $0-64
	MOVD b+16(FP), R0
	OPEN_BLOCK
	MOVD p+24(FP), R9
	OPEN_POOL
	CLEAR(V31)

	// V0 to V3 are what the cells' channels lose.
	MOVD filled+32(FP), R3
	LINES_OF
	MOVD (R3), R1
	ADD  R8, R1
	ROWS(R1)
	SUM_FOUR(V0, V1, V2, V3)
	RECTIFY(0, 1, 2, 3)
	SPLIT_NEGATIVE(V0, V1, V2, V3)
	LOAD_LINE(0)
	SEND(R10)
	STORE_LINE
	SEND_TO_OTHERS
	MOVD changes_base+40(FP), R3
	MOVD changes_len+48(FP), R4
	CBZ  R4, done

change:
	TURN_CHANGE
	LINES_OF
	ROR R5, R6

	// V16 to V19 are the activations before, and V8 to V11 those after.
	SUM_THREE(V16, V17, V18, V19)
	VMOV V16.B16, V8.B16; VMOV V17.B16, V9.B16; VMOV V18.B16, V10.B16; VMOV V19.B16, V11.B16
	ADD_HALF(R10, V16, V17, V18, V19)
	RECTIFY(16, 17, 18, 19)
	ADD_HALF(R14, V8, V9, V10, V11)
	RECTIFY(8, 9, 10, 11)
	LOAD_LINE(0)
	SPLIT_NEGATIVE(V16, V17, V18, V19)
	SEND(R10)
	SPLIT(V8, V9, V10, V11)
	SEND(R14)
	STORE_LINE

	SUBTRACT(V16, V17, V18, V19, V8, V9, V10, V11)
	SUBTRACT(V8, V9, V10, V11, V0, V1, V2, V3)
	SPLIT(V8, V9, V10, V11)
	SEND_TO_OTHERS
	ADD  $CHANGE_SIZE, R3
	SUB  $1, R4
	CBNZ R4, change

done:
	MOVD before+8(FP), R1
	MOVD after+0(FP), R2
	TAKE(0, 1)
	TAKE(2, 3)
	RET

// ADD_LINE adds the activations of the line in V20 to V23 to V16 to V19.
#define ADD_LINE \
	SMAX32(31, 20, 20); SMAX32(31, 21, 21); SMAX32(31, 22, 22); SMAX32(31, 23, 23); \
	VADD V20.S4, V16.S4, V16.S4; VADD V21.S4, V17.S4, V17.S4; VADD V22.S4, V18.S4, V18.S4; VADD V23.S4, V19.S4, V19.S4
#define CLEAR_LINES CLEAR(V16); CLEAR(V17); CLEAR(V18); CLEAR(V19)

#define PEAK_SHIFT (const_ActivationBits-const_PeakBits)

// func sumLinesNEON(sum *blockSum, lines []lineSum)
TEXT ·sumLinesNEON(SB), NOSPLIT, $0-32
	MOVD lines_base+8(FP), R1
	MOVD lines_len+16(FP), R2
	CLEAR(V31)
	CLEAR_LINES

	// V0 to V3 are the peaks.
	CLEAR(V0); CLEAR(V1); CLEAR(V2); CLEAR(V3)

line:
	VLD1.P 64(R1), [V20.S4, V21.S4, V22.S4, V23.S4]
	SMAX32(20, 0, 0); SMAX32(21, 1, 1); SMAX32(22, 2, 2); SMAX32(23, 3, 3)
	ADD_LINE
	SUB    $1, R2
	CBNZ   R2, line

	SSHR32(const_ActivationBits, 16, 16)
	SSHR32(const_ActivationBits, 17, 17)
	SSHR32(const_ActivationBits, 18, 18)
	SSHR32(const_ActivationBits, 19, 19)
	SSHR32(PEAK_SHIFT, 0, 0)
	SSHR32(PEAK_SHIFT, 1, 1)
	SSHR32(PEAK_SHIFT, 2, 2)
	SSHR32(PEAK_SHIFT, 3, 3)
	MOVD   sum+0(FP), R0
	ADD    $SUMS_SIZE, R0
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], 64(R0)
	VST1   [V0.S4, V1.S4, V2.S4, V3.S4], (R0)
	RET

// func policyPooledNEON(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector, p *pool)
TEXT ·policyPooledNEON(SB), NOSPLIT, $0-88
	MOVD q+64(FP), R1
	MOVD hidden+72(FP), R2
	CLEAR(V31)

	// V8 to V11 are the query of the cell's channels, and V12 to V15 that of the lines'.
	BIAS(queryLayer_bias)
	MATRIX(queryLayer_weights, cell)
	NARROW(8, 9, 10, 11)
	BIAS(queryLayer_bias+SUMS_SIZE)
	MATRIX(queryLayer_weights+MATRIX_SIZE, line)
	NARROW(0, 1, 2, 3)
	SXTL(0, 12)
	SXTL2(0, 13)
	SXTL(1, 14)
	SXTL2(1, 15)

	MOVD out_base+0(FP), R1
	MOVD moves_base+24(FP), R2
	MOVD moves_len+32(FP), R3
	MOVD cells+48(FP), R4
	MOVD b+56(FP), R0
	OPEN_BLOCK
	MOVD p+80(FP), R9
	OPEN_POOL
	CBZ  R3, done

move:
	MOVHU.P 2(R2), R5
	MOVD    (R15)(R5<<3), R6
	ADD     R5<<CELL_SHIFT, R4, R5
	MOVD    (R5), R5
	ADD     R8, R5
	ROWS(R5)
	CLEAR(V28)
	CLEAR(V29)
	SUM_FOUR(V0, V1, V2, V3)
	RECTIFY(0, 1, 2, 3)
	DOT(8, 9, 10, 11)
	VSHL    $const_ActivationBits, V28.S4, V28.S4
	VSHL    $const_ActivationBits, V29.S4, V29.S4

	CLEAR_LINES
	LOAD_LINE(0); ADD_LINE
	LOAD_LINE(16); ADD_LINE
	LOAD_LINE(32); ADD_LINE
	LOAD_LINE(48); ADD_LINE
	MLA32(12, 16, 28); MLA32(13, 17, 29); MLA32(14, 18, 28); MLA32(15, 19, 29)
	TOTAL(R5)
	ASRW   $(3*const_ActivationBits-const_PolicyBits), R5
	MOVW   (R1), R6
	ADDW   R6, R5
	MOVW.P R5, 4(R1)
	SUB    $1, R3
	CBNZ   R3, move

done:
	RET
