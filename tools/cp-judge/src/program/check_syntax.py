# Checks the syntax of the file that it is given, and prints which Python it is.
import sys

sys.tracebacklimit = 0
path = sys.argv[1]
with open(path, 'rb') as file:
    source = file.read()
# compile() passes over bad bytes in a comment, but running the file does not.
if max(source, default=0) > 127:
    import importlib.util
    try:
        importlib.util.decode_source(source)
    except (SyntaxError, UnicodeError):
        sys.exit('error: the file is not UTF-8; save it as UTF-8')
compile(source, path, 'exec')
print(sys.executable)
