// An X server in memory, for the browsers that need one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Starts a program that ends with this process at the latest. `stop()` resolves when it has ended. */
export async function startProgram(program, args, options) {
    const child = spawn(program, args, options);
    await once(child, "spawn");
    const kill = () => child.kill();
    process.once("exit", kill);
    const ended = once(child, "exit").finally(() => process.off("exit", kill));
    return { child, ended, stop: () => (kill(), ended) };
}

/** Gives `env`, the environment for a program that is to use it, and `stop()`. */
export async function startScreen() {
    const flags = ["-displayfd", "1", "-screen", "0", "2800x2000x24", "-nolisten", "tcp", "-noreset"];
    const { child, ended, stop } = await startProgram("Xvfb", flags, { stdio: ["ignore", "pipe", "ignore"] });
    const [number] = await Promise.race([
        once(createInterface(child.stdout), "line"),
        ended.then(() => Promise.reject(Error("Xvfb did not start"))),
    ]);
    const env = { ...process.env, DISPLAY: `:${number}`, GDK_BACKEND: "x11", NO_AT_BRIDGE: "1" };
    delete env.WAYLAND_DISPLAY;
    return { env, stop };
}
