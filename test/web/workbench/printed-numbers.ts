// Compares the rounded numbers of the result tables with what the copied program prints.

const DATE = /\d{4}-\d\d-\d\d(?:[T ][\d:.]+Z?)?/g;
const NUMBER = /-?\d+(?:\.\d+)?(?:e[-+]?\d+)?/g;

/** The numbers and dates in `cells` that are no rounding of any in `output`. */
export function findUnprintedNumbers(cells, output) {
  const printed = (output.replaceAll("−", "-").replace(DATE, "").match(NUMBER) ?? []).map(Number);
  const printedTimes = (output.match(DATE) ?? []).map(Date.parse);
  const text = cells
    .join("\n")
    .replaceAll("−", "-")
    .replace(/(?<=\d),(?=\d{3})/g, "")
    // A bound on a p-value, which the program prints as it is.
    .replace(/< ?[\d.e-]+/g, "");
  const isPrintedDate = (date) =>
    printedTimes.some((time) => Math.abs(time - Date.parse(date.slice(0, 10))) <= 864e5);
  const isPrintedNumber = (number) => {
    const [, whole, fraction, exponent = 0] = /(\d+)(?:\.(\d+))?(?:e(.+))?/.exec(number);
    const trailingZeros = whole === "0" ? 0 : /0*$/.exec(whole)[0].length;
    const unit = 10 ** ((fraction ? -fraction.length : trailingZeros) + Number(exponent));
    return printed.some((value) => Math.abs(value - number) <= 0.5001 * unit);
  };
  return [
    ...(text.match(DATE) ?? []).filter((date) => !isPrintedDate(date)),
    ...(text.replace(DATE, "").match(NUMBER) ?? []).filter((number) => !isPrintedNumber(number)),
  ];
}
