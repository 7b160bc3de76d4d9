; An undefined lane of a mask gave undef up to LLVM 16, and gives poison since.
; RUN: %exits 1 ubcheck --llvm 16 %s
; RUN: ubcheck --llvm 17 %s
; RUN: ubcheck %s

define <2 x i8> @src(<2 x i8> %x) {
  %r = shufflevector <2 x i8> %x, <2 x i8> %x, <2 x i32> <i32 0, i32 undef>
  ret <2 x i8> %r
}

define <2 x i8> @tgt(<2 x i8> %x) {
  %r = insertelement <2 x i8> %x, i8 poison, i32 1
  ret <2 x i8> %r
}
