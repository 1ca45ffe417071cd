// A figure as a PNG file that states its resolution and its settings.
import encodeChunks from "png-chunks-encode";
import extractChunks from "png-chunks-extract";

/** Image pixels for each SVG pixel: 384 dpi at the figure's own size. Journals require 300 or more. */
const PNG_SCALE = 4;
/** Below the canvas limits of current browsers, which a legend of many groups could exceed. */
const MAX_PIXEL_COUNT = 4096 ** 2;
const SVG_PIXELS_PER_METER = 96 / 0.0254;
/** The pHYs chunk's code for pixels per meter. */
const METER_UNIT = 1;

/** Rasterizes the result of `renderSvg`. Requires a document, so it runs in the page and not in a worker. */
export async function renderPng(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(PNG_SCALE, Math.sqrt(MAX_PIXEL_COUNT / (image.width * image.height)));
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await (await canvas.convertToBlob()).bytes();
  const description = new DOMParser()
    .parseFromString(await svg.text(), "image/svg+xml")
    .querySelector("desc");
  return new Blob([addPngMetadata(png, scale, description?.textContent ?? "")], { type: "image/png" });
}

/** Sets the resolution (pHYs) for `scale` image pixels to one SVG pixel, and the description (iTXt). */
function addPngMetadata(png: Uint8Array, scale: number, description: string): Uint8Array<ArrayBuffer> {
  const resolution = new DataView(new ArrayBuffer(9));
  for (const offset of [0, 4]) resolution.setUint32(offset, Math.round(scale * SVG_PIXELS_PER_METER));
  resolution.setUint8(8, METER_UNIT);
  const [header, ...chunks] = extractChunks(png).filter(({ name }) => name !== "pHYs");
  const metadata = [
    { name: "pHYs", data: new Uint8Array(resolution.buffer) },
    // The keyword's terminator, no compression (two bytes), an empty language and an empty translation.
    { name: "iTXt", data: new TextEncoder().encode(`Description\0\0\0\0\0${description}`) },
  ];
  return new Uint8Array(encodeChunks([header, ...metadata, ...chunks]));
}
