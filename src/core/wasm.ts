/** Compiles an inlined kernel. Returns `undefined` where WebAssembly or SIMD is missing or a policy forbids it. */
export function instantiateKernel<Exports>(hex: string): Exports | undefined {
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.fromHex(hex))).exports as Exports;
  } catch {
    return undefined;
  }
}
