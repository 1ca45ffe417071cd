// A figure as a standalone SVG element: literal colors, common fonts and no style sheet.
import type { JSX } from "preact";
import { type Figure, type Label, roundPixels, type Shape } from "./figure.ts";
import type { Palette } from "./palette.ts";
import { stripControlCharacters } from "./text.ts";

interface PlotProps {
  readonly figure: Figure;
  readonly palette: Palette;
  /** Lines of text for the `desc` element. */
  readonly metadata?: readonly string[];
}

export function Plot({ figure, palette, metadata }: PlotProps): JSX.Element {
  const { width, height } = figure;
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      role="img"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-family="Helvetica, Arial, sans-serif"
    >
      <title>{stripControlCharacters(figure.description)}</title>
      {metadata && <desc>{metadata.map(stripControlCharacters).join("\n")}</desc>}
      <rect width={width} height={height} fill={palette.paper} />
      {figure.shapes.map((shape) => shape.d && renderShape(shape, palette))}
      {figure.labels.map((label) => renderLabel(label, palette))}
    </svg>
  );
}

function renderShape({ d, stroke, fill, fillOpacity }: Shape, palette: Palette): JSX.Element {
  return (
    <path
      d={d}
      fill={fill ? palette[fill] : "none"}
      fill-opacity={fill && fillOpacity}
      stroke={stroke && palette[stroke.color]}
      stroke-width={stroke?.width}
      stroke-dasharray={stroke?.dash}
    />
  );
}

function renderLabel(label: Label, palette: Palette): JSX.Element {
  const [x, y] = [roundPixels(label.x), roundPixels(label.y)];
  const renderText = (paint: object): JSX.Element => (
    <text
      x={x}
      y={y}
      transform={label.isRotated ? `rotate(-90 ${x} ${y})` : undefined}
      font-size={label.size}
      font-weight={label.isBold ? "bold" : undefined}
      text-anchor={label.anchor}
      {...paint}
    >
      {stripControlCharacters(label.text)}
    </text>
  );
  // The halo is a second element, because office programs ignore `paint-order`.
  return (
    <>
      {label.hasHalo &&
        renderText({
          fill: palette.paper,
          stroke: palette.paper,
          "stroke-width": 2.5,
          "stroke-linejoin": "round",
        })}
      {renderText({ fill: palette[label.color] })}
    </>
  );
}
