export { Race as default } from "../race.js"; // the server hosts it under this file's name
