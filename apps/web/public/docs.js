// Swagger UI is Apache-2.0, by SmartBear Software.
const reference = SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#reference",
  validatorUrl: null,
  tryItOutEnabled: true,
  onComplete() {
    // Whoever is signed in to the app in this tab can try requests at once.
    const token = sessionStorage.getItem("threadline-token");
    if (token) reference.preauthorizeApiKey("token", token);
  },
});
