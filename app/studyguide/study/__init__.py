"""What students do: review, practise and plan."""
