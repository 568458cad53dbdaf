"""Help in the product: the Markdown files of docs/, and the page for each screen."""
