/** Runs a page whose one control copies or shares a text: a link, or a new token. */

import "./site.js";
import { find } from "./dom.js";
import { offerSharing } from "./sharing.js";

const sharing = find("[data-sharing]");
offerSharing(sharing, (url) => ({ text: sharing.dataset.sharing, url }));
