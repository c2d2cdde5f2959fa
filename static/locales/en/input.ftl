## Hadoop's files

xml-malformed = This is not well-formed XML: { $detail }.
xml-too-deep = Elements are nested more than { $limit } deep.
not-a-hadoop-file = The file starts with <{ $tag }>. Hadoop's files start with <configuration> or <allocations>.
endless-variable = The variables in { $key } refer to each other without end.
not-a-number = { $key } must be a number, but is “{ $value }”.
not-a-whole-number = { $key } must be a whole number, but is “{ $value }”.
not-positive = { $key } must be at least 1, but is { $value }.
allocation-range = { $key } is { $value }, but must lie between { $lowest } and the maximum allocation, { $most }.
