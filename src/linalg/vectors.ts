// The inner loops of the QR and singular value decompositions, and the flat storage that they work on.
import { computeMaxMagnitude } from "../core/units.ts";
import { instantiateKernel } from "../core/wasm.ts";
import bytes from "./vectors.wasm.ts";

const PAGE_LENGTH = 8192;

/** A vector is the index of its first entry in `data`. Every `length` is a result of `padLength`. */
interface Loops {
  readonly computeDotProduct: (first: number, second: number, length: number) => number;
  /** target += factor·source. */
  readonly addMultiple: (target: number, source: number, length: number, factor: number) => void;
  /** A plane rotation as three shears, with tan(θ/2) and sin θ. A rounded cosine would make the norms drift. */
  readonly rotatePair: (
    first: number,
    second: number,
    length: number,
    halfTangent: number,
    sine: number,
  ) => void;
  readonly scaleVector: (vector: number, length: number, factor: number) => void;
  readonly findMaxMagnitude: (vector: number, length: number) => number;
}

export interface Workspace {
  readonly data: Float64Array;
  /** The SIMD kernel, or scalar loops where WebAssembly is unavailable. */
  readonly loops: Loops;
}

type Kernel = Loops & { readonly memory: WebAssembly.Memory };

let kernel: Kernel | undefined;
let workspace: Workspace | undefined;

/** The kernel processes four entries at a time. */
export function padLength(length: number): number {
  return (length + 3) & ~3;
}

/** The shared workspace, with its first `length` entries set to 0. The next call invalidates it. */
export function acquireWorkspace(length: number): Workspace {
  if (!workspace) kernel = instantiateKernel<Kernel>(bytes);
  if (!workspace || workspace.data.length < length) {
    const pageCount = Math.ceil(length / PAGE_LENGTH);
    kernel?.memory.grow(pageCount - kernel.memory.buffer.byteLength / (8 * PAGE_LENGTH));
    const data = new Float64Array(kernel?.memory.buffer ?? new ArrayBuffer(8 * PAGE_LENGTH * pageCount));
    workspace = { data, loops: kernel ? { ...kernel } : createScalarLoops(data) };
  }
  workspace.data.fill(0, 0, length);
  return workspace;
}

function createScalarLoops(data: Float64Array): Loops {
  return {
    computeDotProduct(first, second, length) {
      let sum = 0;
      for (let i = 0; i < length; i++) sum += data[first + i] * data[second + i];
      return sum;
    },
    addMultiple(target, source, length, factor) {
      for (let i = 0; i < length; i++) data[target + i] += factor * data[source + i];
    },
    rotatePair(first, second, length, halfTangent, sine) {
      for (let i = 0; i < length; i++) {
        const sheared = data[first + i] + halfTangent * data[second + i];
        data[second + i] -= sine * sheared;
        data[first + i] = sheared + halfTangent * data[second + i];
      }
    },
    scaleVector(vector, length, factor) {
      for (let i = 0; i < length; i++) data[vector + i] *= factor;
    },
    findMaxMagnitude: (vector, length) => computeMaxMagnitude(data.subarray(vector), length),
  };
}
