// The entry point of the chunk that holds the chapter on homographies.
export { MatchBoard } from "./board.tsx";
export { Estimates, LinearSystem } from "./figures.tsx";
