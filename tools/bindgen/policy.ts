// The few choices that the headers do not settle.

/** Structs that stay in the core's memory although all their fields are public: they are large, or are only set field by field. */
export const structsInPlace = ["Picture", "Lighting"];

/** Structs whose fields must all be given, and whose objects may have more: a Component will do for a Point. */
export const exactStructs = ["Point", "Rect", "PixelRect", "Cell"];

/** Structs that js/api/codecs.ts and src/script/marshal.hpp convert by hand, with their TypeScript types. */
export const handConverted: Record<string, string> = {
    Properties: "Record<string, string | number | boolean>",
    FieldValue: "boolean | number | string",
    Fields: "Record<string, FieldValue>",
};

/** What js/api/net_shims.ts adds to the namespace `net`. Its interface Functions has the functions. */
export const netShims = { functions: ["loadMap", "preloadMap", "replay"], types: ["RoomPlayer", "Storage"] };

/** Results that use all 64 bits, and so are a bigint. Every other number is a number. */
export const bigintResults = ["World.stateHash", "Random.bits", "Random.state", "script.Recorder.seed"];

/** Only JavaScript makes these and their subclasses, so a reference to one is to an object that it already has. */
export const scriptOwned = ["Component", "World", "Plane"];

/** Any byte may stand for one of these, as a keyCode does. */
export const openEnums = ["Key"];

export const operatorNames: Record<string, string> = { "operator[]": "at", "operator()": "apply" };

/** The namespace of what src/script/ adds for js/. It is bound, but it is no part of the API. */
export const internalNamespace = "script";
