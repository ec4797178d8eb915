// The twin of src/core/report_limiter.hpp. It cannot use the core, since it must work when the stack or the core's
// memory has run out.
import { printError } from "../host/system";

/** The burst, and the tokens that come each second. */
type Rate = readonly [number, number];
const alikeButForNumbers: Rate = [50, 0.2];
const alikeButForWords: Rate = [80, 1];
const anyMessage: Rate = [400, 20];
const mostRemembered = 4096;
/** Messages that are the same for so many letters count as one. */
const longest = 2000;
const summaryDelay = 5000;

// A recording replaces the page's clock and timers, and must not depend on what is reported.
const realNow = performance.now.bind(performance);
const realTimeout = setTimeout.bind(window);

interface Bucket {
    tokens: number;
    time: number;
}

function refill(bucket: Bucket, [burst, perSecond]: Rate): Bucket {
    const now = realNow() / 1000;
    bucket.tokens = Math.min(burst, bucket.tokens + (now - bucket.time) * perSecond);
    bucket.time = now;
    return bucket;
}

const fullBucket = (): Bucket => ({ tokens: Infinity, time: 0 });
const punctuationOf = (message: string): string => message.replace(/"[^"]*"/g, '"').replace(/[^ ":;,()]/g, "");

/** Admits each message once. One that keeps changing spends the tokens of those like it, and so hides no other. */
export class ReportLimiter {
    private readonly delivered = new Set<string>();
    private readonly buckets = new Map<string, Bucket>();
    private readonly all = fullBucket();
    private skipped = 0;
    private lastSkipped = "";

    constructor(private readonly noun: string) {
        // The second is `limner run`'s, as a headless run ends.
        for (const type of ["pagehide", "limner-end"]) addEventListener(type, () => this.summarize());
    }

    /** Messages from different `origin`s are never alike. */
    admit(whole: string, origin = ""): boolean {
        const message = whole.slice(0, longest);
        const key = `${message}\n${origin}`;
        if (this.delivered.has(key)) return false;
        if (!this.spendTokens(message, origin)) {
            if (this.skipped++ === 0) realTimeout(() => this.summarize(), summaryDelay);
            this.lastSkipped = message.slice(0, 200);
            return false;
        }
        if (this.delivered.size >= mostRemembered) this.delivered.clear();
        this.delivered.add(key);
        return true;
    }

    /** The widest bucket is asked first, so that skipped messages add none, and cannot crowd out the empty ones. */
    private spendTokens(message: string, origin: string): boolean {
        if (refill(this.all, anyMessage).tokens < 1) return false;
        if (this.buckets.size >= mostRemembered) this.buckets.clear();
        const wide = this.bucketFor(origin || punctuationOf(message), alikeButForWords);
        if (wide.tokens < 1) return false;
        const narrow = this.bucketFor(`${message.replace(/[\d.-]/g, "")}\n${origin}`, alikeButForNumbers);
        if (narrow.tokens < 1) return false;
        for (const bucket of [this.all, wide, narrow]) --bucket.tokens;
        return true;
    }

    private bucketFor(kind: string, rate: Rate): Bucket {
        const bucket = this.buckets.get(kind) ?? fullBucket();
        this.buckets.set(kind, bucket);
        return refill(bucket, rate);
    }

    private summarize(): void {
        if (this.skipped === 0) return;
        printError(`skipped ${this.skipped} more ${this.noun}, which came too fast. The last was: ${this.lastSkipped}`);
        this.skipped = 0;
    }
}
