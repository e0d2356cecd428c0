from patience_fast._core.search.tree cimport Tree, Visit


# As `grow`, for each member of a team's task. Each has its own Tree, and `last_node` is the team's.
# A visit must not write to any node but its own and the new ones.
cdef int grow_together(Tree* tree, const void* start, Visit visit, int max_depth) noexcept nogil
