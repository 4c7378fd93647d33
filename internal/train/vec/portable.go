package vec

func gatherPortable(rows []Row, pool *Row, table *Table, shapes []uint64) {
	for i, s := range shapes {
		a, b, c, d := &table[uint16(s)], &table[uint16(s>>16)], &table[uint16(s>>32)], &table[uint16(s>>48)]
		for j := range pool {
			rows[i][j] = max(a[j]+b[j]+c[j]+d[j], 0)
			pool[j] += rows[i][j]
		}
	}
}

func scatterPortable(table *Table, shapes []uint64, rows []Row, common *Row, scales []float32, scaled *Row) {
	for i, s := range shapes {
		for j, activation := range &rows[i] {
			if activation <= 0 {
				continue
			}
			for dir := range 4 {
				table[uint16(s>>(16*dir))][j] += common[j] + scales[i]*scaled[j]
			}
		}
	}
}

func dotsPortable(out []float32, rows []Row, v *Row) {
	for i := range rows {
		out[i] = 0
		for j := range v {
			out[i] += rows[i][j] * v[j]
		}
	}
}

func combinePortable(out *Row, scales []float32, rows []Row) {
	for i := range rows {
		for j := range out {
			out[j] += scales[i] * rows[i][j]
		}
	}
}

func outerPortable(rows []Row, scales []float32, v *Row) {
	for i := range rows {
		for j := range v {
			rows[i][j] += scales[i] * v[j]
		}
	}
}
