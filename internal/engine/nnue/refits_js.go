package nnue

// The static site is to load in 5 MB, so there these rules do without networks of their own.
var freestyle, standard = five, five
