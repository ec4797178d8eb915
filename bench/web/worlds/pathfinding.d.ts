// The part of PathFinding.js that the benchmark uses. Its package has no types.
declare module "pathfinding" {
    interface Grid {
        nodes: Record<string, unknown>[][];
    }
    type Finder = new (options: object) => {
        findPath(fromX: number, fromY: number, toX: number, toY: number, grid: Grid): [number, number][];
    };
    const library: {
        Grid: new (rows: number[][]) => Grid;
        AStarFinder: Finder;
        JumpPointFinder: Finder;
        DiagonalMovement: { OnlyWhenNoObstacles: number };
        Heuristic: { octile: unknown };
    };
    export default library;
}
