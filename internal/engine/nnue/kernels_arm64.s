//go:build !purego

// The NEON kernels. Each computes exactly what its twin in portable.go does.

#include "go_asm.h"
#include "textflag.h"
#include "kernels_arm64.h"

// LOSE_HALF adds to a to d what 32 channels lose when the embedding at R10 gives way to that at R14.
#define LOSE_HALF(a, b, c, d) \
	SUM_THREE(V16, V17, V18, V19); \
	VMOV V16.B16, V20.B16; VMOV V17.B16, V21.B16; VMOV V18.B16, V22.B16; VMOV V19.B16, V23.B16; \
	ADD_HALF(R10, V16, V17, V18, V19); RECTIFY(16, 17, 18, 19); \
	ADD_HALF(R14, V20, V21, V22, V23); RECTIFY(20, 21, 22, 23); \
	VSUB V20.H8, V16.H8, V16.H8; VSUB V21.H8, V17.H8, V17.H8; VSUB V22.H8, V18.H8, V18.H8; VSUB V23.H8, V19.H8, V19.H8; \
	VADD V16.H8, a.H8, a.H8; VADD V17.H8, b.H8, b.H8; VADD V18.H8, c.H8, c.H8; VADD V19.H8, d.H8, d.H8

// func updateNEON(after, before *blockSum, b *block, filled uint64, changes []pattern.Change)
TEXT ·updateNEON(SB), NOSPLIT, $0-56
	MOVD b+16(FP), R0
	OPEN_BLOCK
	MOVD filled+24(FP), R1
	ADD  R8, R1
	MOVD changes_base+32(FP), R3
	MOVD changes_len+40(FP), R4
	CLEAR(V31)

	// V0 to V7 are what the accumulator loses.
	ROWS(R1)
	SUM_FOUR(V0, V1, V2, V3)
	SUM_FOUR(V4, V5, V6, V7)
	RECTIFY(0, 1, 2, 3)
	RECTIFY(4, 5, 6, 7)
	CBZ R4, done

change:
	TURN_CHANGE
	LOSE_HALF(V0, V1, V2, V3)
	LOSE_HALF(V4, V5, V6, V7)
	ADD  $CHANGE_SIZE, R3
	SUB  $1, R4
	CBNZ R4, change

done:
	MOVD before+8(FP), R1
	MOVD after+0(FP), R2
	TAKE(0, 1)
	TAKE(2, 3)
	TAKE(4, 5)
	TAKE(6, 7)
	RET

// func valueNEON(hidden *Vector, acc []blockSum, h *Head) int32
TEXT ·valueNEON(SB), NOSPLIT, $0-44
	MOVD hidden+0(FP), R2 // each input of a matrix passes through it
	MOVD acc_base+8(FP), R3
	MOVD acc_len+16(FP), R4
	MOVD h+32(FP), R1
	CLEAR(V31)

	BIAS(Head_firstBias)
	LSL  $1, R4

half:
	SUM_INPUTS(0, 1)
	SUM_INPUTS(2, 3)
	STORE_INPUTS
	MATRIX(Head_first, first)
	ADD  $MATRIX_SIZE, R1
	SUB  $1, R4
	CBNZ R4, half

	MOVD h+32(FP), R1
	NARROW(0, 1, 2, 3)
	RECTIFY(0, 1, 2, 3)
	STORE_INPUTS

	BIAS(Head_secondBias)
	MATRIX(Head_second, second)
	NARROW(0, 1, 2, 3)
	RECTIFY(0, 1, 2, 3)
	STORE_INPUTS

	ADD  $Head_value, R1, R5
	LOAD_HALF(R5, V4, V5, V6, V7)
	CLEAR(V28)
	CLEAR(V29)
	DOT(4, 5, 6, 7)
	TOTAL(R4)
	MOVW Head_valueBias(R1), R5
	ADDW R5, R4
	MOVW R4, ret+40(FP)
	RET

// func policyNEON(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector)
TEXT ·policyNEON(SB), NOSPLIT, $0-80
	MOVD q+64(FP), R1
	MOVD hidden+72(FP), R2
	CLEAR(V31)

	// V8 to V15 are the query.
	BIAS(queryLayer_bias)
	MATRIX(queryLayer_weights, black)
	NARROW(8, 9, 10, 11)
	BIAS(queryLayer_bias+SUMS_SIZE)
	MATRIX(queryLayer_weights+MATRIX_SIZE, white)
	NARROW(12, 13, 14, 15)

	MOVD out_base+0(FP), R1
	MOVD moves_base+24(FP), R2
	MOVD moves_len+32(FP), R3
	MOVD cells+48(FP), R4
	MOVD b+56(FP), R0
	OPEN_BLOCK
	CBZ  R3, done

move:
	MOVHU.P 2(R2), R5
	ADD     R5<<CELL_SHIFT, R4, R5
	MOVD    (R5), R5
	ADD     R8, R5
	ROWS(R5)
	CLEAR(V28)
	CLEAR(V29)
	SUM_FOUR(V0, V1, V2, V3)
	RECTIFY(0, 1, 2, 3)
	DOT(8, 9, 10, 11)
	SUM_FOUR(V0, V1, V2, V3)
	RECTIFY(0, 1, 2, 3)
	DOT(12, 13, 14, 15)
	TOTAL(R5)
	ASRW    $(2*const_ActivationBits-const_PolicyBits), R5
	MOVW    (R1), R6
	ADDW    R6, R5
	MOVW.P  R5, 4(R1)
	SUB     $1, R3
	CBNZ    R3, move

done:
	RET
