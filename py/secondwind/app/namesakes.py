from secondwind.app.seating import with_free_names as renamed

__all__ = ["renamed"]
