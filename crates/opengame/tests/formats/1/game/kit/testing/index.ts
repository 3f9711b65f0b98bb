export type { Hands } from "./hands";
export { testsFor, type Moves, type Tests } from "./suite";
export type { Arrangement, Tester } from "./tester";
