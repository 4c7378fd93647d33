package nnue

// The static site is to load in 5 MB, so there the standard rule does without a network of its own.
var standard = five
