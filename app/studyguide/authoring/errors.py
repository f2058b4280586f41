"""The editor's errors. Each message is a sentence for the instructor."""


class EditError(Exception):
    """A change was refused. Raised as it is when the request does not suit this course."""


class MissingError(EditError):
    """No such file or version, or none that the editor may touch."""


class TooLargeError(EditError):
    """A file is past its size limit."""


class ReadOnlyError(EditError):
    """The course folder, or one file in it, may not be written."""


class DiskError(EditError):
    """The disk is full or failing."""


class ConflictError(EditError):
    """The file is no longer the one that the change was based on."""
