"""Reading a list as it comes from a book, a spreadsheet, a wiki or a chat.

`cells` makes the lines and their cells, without their `markup`. `page_breaks` joins those that a page broke.
`reader` then says what each line is, and turns an entry's line into a row: by `tables` and `columns` if it
has cells, or else by `plain_lines`. All of them judge words by `phrases`.

No rule tells every name from prose, so each guess is shown as a warning and the GM has the last word.
A list's declaration steers the guesses. The ids "skills" and "groups" alone have a meaning here.
"""
