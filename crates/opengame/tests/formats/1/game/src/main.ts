import { startGame } from "@kit/core";
import { design } from "../generated/game";
import { Level } from "./level";

startGame(design, Level);
