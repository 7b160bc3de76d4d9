#compdef ubcheck ubcorpus ubfuzz ubgen ubreduce
_gnu_generic
