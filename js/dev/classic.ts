// limner-dev.js: limner.js with the tools, which are added to its `Limner`.
import "../limn/classic";
import "./starting";
