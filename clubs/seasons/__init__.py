"""Season tables, as pages, sheets and spreadsheets show them."""
