// Colors by token. A figure holds only the tokens, so one layout serves both themes.

/** For groups and found lines, and methods without a color of their own. None is near orange or teal. */
export const SERIES_COLORS = ["blue", "rose", "olive", "violet", "brown", "sky", "plum", "green"] as const;

export const LIGHT = {
  paper: "#ffffff",
  ink: "#1d2228",
  muted: "#5a626c",
  faint: "#9aa1a9",
  grid: "#eceef0",
  orange: "#b84a00",
  teal: "#00756f",
  red: "#c62828",
  blue: "#1f5fbf",
  rose: "#cf3867",
  olive: "#7d7a00",
  violet: "#6b46c8",
  brown: "#7a4b2a",
  sky: "#1583b5",
  plum: "#a2309c",
  green: "#2f8432",
};

export type ColorToken = keyof typeof LIGHT;
export type Palette = Readonly<Record<ColorToken, string>>;

export const DARK: Palette = {
  paper: "#1a1e23",
  ink: "#e9e6df",
  muted: "#a0a8b2",
  faint: "#6b747f",
  grid: "#272c33",
  orange: "#ff9d54",
  teal: "#3fd0c2",
  red: "#ff7b72",
  blue: "#74a7ff",
  rose: "#ff86ab",
  olive: "#cfcb52",
  violet: "#b9a0ff",
  brown: "#cfa686",
  sky: "#7fd3f7",
  plum: "#e68ae0",
  green: "#7ccf74",
};
