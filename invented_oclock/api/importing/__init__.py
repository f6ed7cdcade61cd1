"""Someone else's data set, turned into a suite. Its keys are taken on trust."""

from invented_oclock.api.importing.layouts import FIELDS
from invented_oclock.api.importing.sources import DataSet
from invented_oclock.api.importing.suite import Imported, import_source, write_imported

__all__ = ["FIELDS", "DataSet", "Imported", "import_source", "write_imported"]
