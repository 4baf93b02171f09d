"""Reading a list as it comes from a book, a spreadsheet, a wiki or a chat."""
