#compdef ubcheck ubcorpus ubfuzz ubgen ubreduce ubrun
_gnu_generic
