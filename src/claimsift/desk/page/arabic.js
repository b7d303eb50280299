// The page's words in Arabic. A test holds these lists to the words that are used.

import live from "./arabic/live.js";
import monitoring from "./arabic/monitoring.js";
import shell from "./arabic/shell.js";
import workbench from "./arabic/workbench.js";

export const ARABIC = { ...live, ...monitoring, ...workbench, ...shell };
