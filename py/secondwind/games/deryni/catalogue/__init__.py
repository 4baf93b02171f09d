"""A campaign's content: its entries, the GM's amendments, and pasted lists."""
