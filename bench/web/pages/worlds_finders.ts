// EasyStar and PathFinding.js. Each may step diagonally, and may not cut a corner.
import EasyStar from "easystarjs";
import PF from "pathfinding";
import { query } from "../scenes/stage";
import { offerPaths, type Spot } from "../worlds/scenes";

function easyStar(rows: number[][]): (from: Spot, to: Spot) => Spot[] {
    const finder = new EasyStar.js();
    finder.setGrid(rows);
    finder.setAcceptableTiles([0]);
    finder.enableDiagonals();
    finder.disableCornerCutting();
    finder.enableSync();
    return (from, to) => {
        let path: Spot[] = [];
        finder.findPath(from.x, from.y, to.x, to.y, (found) => (path = found ?? []));
        finder.calculate();
        return path;
    };
}

function pathFinding(rows: number[][]): (from: Spot, to: Spot) => Spot[] {
    const Finder = query.get("variant") === "jump" ? PF.JumpPointFinder : PF.AStarFinder;
    const finder = new Finder({
        diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
        heuristic: PF.Heuristic.octile,
    });
    const grid = new PF.Grid(rows);
    return (from, to) => {
        // A search marks its grid. Wiping the marks is faster than the clone() that its manual asks for.
        for (const row of grid.nodes)
            for (const node of row)
                if (node.opened) node.opened = node.closed = node.parent = node.g = node.h = undefined;
        return finder.findPath(from.x, from.y, to.x, to.y, grid).map(([x, y]) => ({ x, y }));
    };
}

offerPaths(query.get("variant") === "easystar" ? easyStar : pathFinding);
