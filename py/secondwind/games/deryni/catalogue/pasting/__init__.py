"""Reading a list as it comes from a book, a spreadsheet, a wiki or a chat.

`cutting` makes the lines and their cells, without their `markup`. `wrapping` joins those that a page broke.
`reader`, or `groups` for skill groups, then says what each line is, and turns an entry's line into a row: by
`tables` and `columns` if it has cells, or else by `typed`. All of them judge words by `phrases`.
"""
