export { Siege as default } from "../siege.js"; // limner-server --rooms hosts it as the game "siege"
