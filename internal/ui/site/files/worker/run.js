// Runs a Go program together with the network's vector kernels. Go's own wasm_exec.js must have been loaded.

/** @typedef {{importObject: WebAssembly.Imports, run: (program: WebAssembly.Instance) => Promise<void>}} Go */
/** @typedef {"update" | "value" | "policy" | "updatePooled" | "sumLines" | "policyPooled"} Kernel */
/** @typedef {Record<Kernel, (...numbers: number[]) => number>} Kernels */

/**
 * Resolves when the program exits.
 * @param {Go} go
 * @param {WebAssembly.Module} programModule built with the tag simd128
 * @param {WebAssembly.Module} kernelModule
 */
export async function run(go, programModule, kernelModule) {
  // Each module imports from the other, so the program gets functions that look the kernels up later.
  /** @type {Kernels} */
  const nnue = {
    update: (a, b, c, d, e, f) => update(a, b, c, d, e, f),
    value: (a, b, c, d) => value(a, b, c, d),
    policy: (a, b, c, d, e, f, g) => policy(a, b, c, d, e, f, g),
    updatePooled: (a, b, c, d, e, f, g) => updatePooled(a, b, c, d, e, f, g),
    sumLines: (a, b, c) => sumLines(a, b, c),
    policyPooled: (a, b, c, d, e, f, g, h) => policyPooled(a, b, c, d, e, f, g, h),
  };
  const program = await WebAssembly.instantiate(programModule, { ...go.importObject, nnue });
  const kernels = await WebAssembly.instantiate(kernelModule, { go: program.exports });
  const { update, value, policy, updatePooled, sumLines, policyPooled } = /** @type {Kernels} */ (kernels.exports);
  await go.run(program);
}
