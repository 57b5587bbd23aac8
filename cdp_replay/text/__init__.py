"""Reading text: numbers, money and dates in any notation, and the word lists that Python and the page share."""
