/** Gives a class more members, which are not enumerable, as its own are not. */
export function extend<T>({ prototype }: { prototype: T }, members: object & ThisType<T>): void {
    for (const key of Reflect.ownKeys(members))
        Object.defineProperty(prototype, key, { ...Object.getOwnPropertyDescriptor(members, key), enumerable: false });
}
