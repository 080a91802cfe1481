const root = document.getElementById("graphiql");
const url = location.origin + location.pathname;

// Made for each operation, so that a subscription gets the token that is under Headers just then.
function fetcher(request, options) {
  const wsClient = graphqlWs.createClient({
    url: url.replace(/^http/, "ws"),
    connectionParams: options?.headers,
  });
  const headers = { "X-CSRFToken": root.dataset.csrf };
  const send = GraphiQL.createFetcher({ url, headers, wsClient, enableIncrementalDelivery: false });
  return send(request, options);
}

ReactDOM.render(
  React.createElement(GraphiQL, {
    fetcher,
    defaultQuery: document.getElementById("example").content.textContent,
    defaultEditorToolsVisibility: true,
  }),
  root,
);
