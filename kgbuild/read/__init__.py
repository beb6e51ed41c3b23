"""Reads files into documents. `formats.READERS` names the reader of each format."""

from kgbuild.read.files import file_digest as file_digest
from kgbuild.read.files import is_pipe as is_pipe
from kgbuild.read.files import read_documents as read_documents
from kgbuild.read.folders import PassedOver as PassedOver
from kgbuild.read.folders import walk as walk
from kgbuild.read.formats import READERS as READERS
from kgbuild.read.source import ReadOptions as ReadOptions
from kgbuild.read.tables import is_frame as is_frame
from kgbuild.read.tables import read_frame as read_frame
