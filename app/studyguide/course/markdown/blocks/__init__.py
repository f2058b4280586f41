"""What each kind of `:::` block and code fence becomes. `dispatch` chooses among them."""
