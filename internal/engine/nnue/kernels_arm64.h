// What the NEON kernels share.

// The layout of an embedding and of the types of internal/engine/pattern, in bytes.
#define EMBEDDING_SHIFT (const_widthBits+1)
#define CELL_SHIFT 4
#define CHANGE_AFTER 16
#define CHANGE_POINT 32
#define CHANGE_SIZE 40

// The signed instructions that Go's assembler lacks. They take the numbers of
// vector registers, the destination last. A name that ends in 2 works on the upper half.
#define OP(code, m, n, d) WORD $(code + (m<<16) + (n<<5) + d)
#define SMAX(m, n, d)      OP(0x4E606400, m, n, d) // 16 bits
#define SMLAL(m, n, d)     OP(0x0E608000, m, n, d) // d += n * m, widened from 16 bits
#define SMLAL2(m, n, d)    OP(0x4E608000, m, n, d)
#define SSUBW(m, n, d)     OP(0x0E603000, m, n, d) // d = n - m, widened from 16 bits
#define SSUBW2(m, n, d)    OP(0x4E603000, m, n, d)
#define SQSHRN(bits, n, d)  OP(0x0F009400, (32-bits), n, d) // d = n >> bits, saturated to 16 bits
#define SQSHRN2(bits, n, d) OP(0x4F009400, (32-bits), n, d)

// V31 is zero throughout.
#define CLEAR(v) VEOR v.B16, v.B16, v.B16
#define RECTIFY(a, b, c, d) SMAX(31, a, a); SMAX(31, b, b); SMAX(31, c, c); SMAX(31, d, d)
#define MULTIPLY(m, n, low, high) SMLAL(m, n, low); SMLAL2(m, n, high)

// OPEN_BLOCK takes the block at R0, and leaves its table in R0 and its offsets in R8.
#define OPEN_BLOCK MOVD block_offsets(R0), R8; MOVD block_rows(R0), R0

// ROW points to at the embedding, in the table at R0, of the shape at a bit of shapes.
#define ROW(bit, shapes, to) UBFX $bit, shapes, $16, to; ADD to<<EMBEDDING_SHIFT, R0, to

// LOAD_HALF and ADD_HALF read the next 32 channels of an embedding. ADD_HALF uses V24 to V27.
#define LOAD_HALF(row, a, b, c, d) VLD1.P 64(row), [a.H8, b.H8, c.H8, d.H8]
#define ADD_HALF(row, a, b, c, d) \
	LOAD_HALF(row, V24, V25, V26, V27); \
	VADD V24.H8, a.H8, a.H8; VADD V25.H8, b.H8, b.H8; VADD V26.H8, c.H8, c.H8; VADD V27.H8, d.H8, d.H8

// ROWS points R10 to R13 at a cell's four embeddings.
#define ROWS(shapes) ROW(0, shapes, R10); ROW(16, shapes, R11); ROW(32, shapes, R12); ROW(48, shapes, R13)

// SUM_THREE and SUM_FOUR add the next 32 channels at R11 to R13, or at R10 to R13.
#define SUM_THREE(a, b, c, d) LOAD_HALF(R11, a, b, c, d); ADD_HALF(R12, a, b, c, d); ADD_HALF(R13, a, b, c, d)
#define SUM_FOUR(a, b, c, d) SUM_THREE(a, b, c, d); ADD_HALF(R10, a, b, c, d)

// TAKE copies the next 16 channels of an accumulator from R1 to R2, less those in registers m and n.
#define TAKE(m, n) \
	VLD1.P 64(R1), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	SSUBW(m, 16, 16); SSUBW2(m, 17, 17); SSUBW(n, 18, 18); SSUBW2(n, 19, 19); \
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], 64(R2)

// A layer's 32 sums are in V16 to V23. BIAS starts them from a field of the struct at R1.
#define BIAS(field) \
	ADD    $(field), R1, R5; \
	VLD1.P 64(R5), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	VLD1   (R5), [V20.S4, V21.S4, V22.S4, V23.S4]

// OUTPUTS adds to two registers of sums what the pair of inputs in V24 and V25 gives them.
#define OUTPUTS(low, high) VLD2.P 32(R5), [V26.H8, V27.H8]; MULTIPLY(24, 26, low, high); MULTIPLY(25, 27, low, high)

// MATRIX adds the outputs of the matrix at a field of R1, for the inputs at R2.
#define MATRIX(field, pair) \
	ADD     $(field), R1, R5; \
	MOVD    R2, R6; \
	MOVD    $(const_Half/2), R7; \
pair: \
	VLD2R.P 4(R6), [V24.H8, V25.H8]; \
	OUTPUTS(16, 17); OUTPUTS(18, 19); OUTPUTS(20, 21); OUTPUTS(22, 23); \
	SUB     $1, R7; \
	CBNZ    R7, pair

#define NARROW(a, b, c, d) \
	SQSHRN(const_WeightBits, 16, a); SQSHRN2(const_WeightBits, 17, a); \
	SQSHRN(const_WeightBits, 18, b); SQSHRN2(const_WeightBits, 19, b); \
	SQSHRN(const_WeightBits, 20, c); SQSHRN2(const_WeightBits, 21, c); \
	SQSHRN(const_WeightBits, 22, d); SQSHRN2(const_WeightBits, 23, d)

#define STORE_INPUTS VST1 [V0.H8, V1.H8, V2.H8, V3.H8], (R2)

// SUM_INPUTS narrows the next 16 channels of the accumulator at R3 into registers m and n.
#define SUM_INPUTS(m, n) \
	VLD1.P 64(R3), [V4.S4, V5.S4, V6.S4, V7.S4]; \
	SQSHRN(const_AccumulatorBits, 4, m); SQSHRN2(const_AccumulatorBits, 5, m); SQSHRN(const_AccumulatorBits, 6, n); SQSHRN2(const_AccumulatorBits, 7, n)

// DOT adds the products of V0 to V3 with four other registers to V28 and V29, whose total TOTAL gives.
#define DOT(a, b, c, d) MULTIPLY(a, 0, 28, 29); MULTIPLY(b, 1, 28, 29); MULTIPLY(c, 2, 28, 29); MULTIPLY(d, 3, 28, 29)
#define TOTAL(to) VADD V29.S4, V28.S4, V28.S4; VADDV V28.S4, V28; VMOV V28.S[0], to

#define MATRIX_SIZE (const_Half*const_Half*2)
#define SUMS_SIZE (const_Half*4)

// In the change at R3 one shape differs. TURN_CHANGE rotates it to the bottom, by R5 bits, so that the other three
// are summed once. It points R10 to R13 at the embeddings before, and R14 at the new one.
#define TURN_CHANGE \
	MOVD (R3), R1; \
	MOVD CHANGE_AFTER(R3), R2; \
	ADD  R8, R1; \
	ADD  R8, R2; \
	EOR  R1, R2, R5; \
	RBIT R5, R5; \
	CLZ  R5, R5; \
	AND  $48, R5; \
	ROR  R5, R1; \
	ROR  R5, R2; \
	ROWS(R1); \
	ROW(0, R2, R14)
