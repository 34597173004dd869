"""From a student's notebook to its marks. Nothing here knows any machine learning."""
