format: 1
signatures:
- scenario-failed
keywords:
- .sort()
cause: Numbers were sorted as text.
fix: Pass a comparison to sort.
