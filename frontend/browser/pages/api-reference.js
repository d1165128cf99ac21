/** Shows the OpenAPI document in Swagger UI, whose script the page has loaded before this one. */

import "./site.js";
import { csrfToken } from "../net/http.js";
import { api } from "../net/urls.js";
import { find } from "./dom.js";

/** @type {{SwaggerUIBundle: (options: object) => void}} */
const { SwaggerUIBundle } = /** @type {any} */ (window);

/** The attributes that Swagger UI's markup lacks for a screen reader or a keyboard, by selector. */
const MISSING_ATTRIBUTES = {
  "h3.opblock-tag": { "aria-level": "2" },
  "h4, h5": { "aria-level": "3" },
  ".responses-table": { role: "table" },
  "textarea.body-param__text": { "aria-label": "Request body" },
  "pre.microlight": { tabindex: "0" },
};

const root = find("[data-api-reference]");
new MutationObserver(() => {
  for (const [selector, attributes] of Object.entries(MISSING_ATTRIBUTES)) {
    for (const element of root.querySelectorAll(selector)) {
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    }
  }
}).observe(root, { childList: true, subtree: true });

/**
 * Give Swagger UI a layout without a `main` of its own, which the page has already.
 * @param {any} system
 */
function layoutPlugin({ React }) {
  /** @param {any} properties */
  const SiteLayout = ({ getComponent }) => {
    const parts = ["InfoContainer", "AuthorizeBtnContainer", "operations"].map((name) =>
      React.createElement(getComponent(name, true)),
    );
    const icons = React.createElement(getComponent("SvgAssets"));
    return React.createElement("div", { className: "swagger-ui" }, icons, ...parts);
  };
  return { components: { SiteLayout } };
}

SwaggerUIBundle({
  url: api.schema,
  domNode: root,
  plugins: [layoutPlugin],
  layout: "SiteLayout",
  defaultModelExpandDepth: 3,
  // Its colours are set in a way that no stylesheet can give enough contrast.
  syntaxHighlight: false,
  /**
   * Let a reader who has given no token try a route as this browser's player.
   * @param {{headers: Record<string, string>}} request
   */
  requestInterceptor: (request) => ({
    ...request,
    headers: { ...request.headers, "X-CSRFToken": csrfToken() },
  }),
});
