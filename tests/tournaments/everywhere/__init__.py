"""What must hold on every route. Routes come from the URL table, and forms from the pages."""
