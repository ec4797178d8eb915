export { Race as default } from "../race.ts"; // the server hosts it under this file's name
