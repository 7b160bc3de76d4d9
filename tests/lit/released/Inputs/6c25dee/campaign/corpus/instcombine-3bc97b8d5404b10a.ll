; RUN: opt -S -passes=instcombine %s
; {"format":1,"features":[936082],"passes":"instcombine"}
define noundef <2 x i8> @f(<2 x i8> %0) {
  %2 = call <2 x i8> @llvm.fshl.v2i8(<2 x i8> zeroinitializer, <2 x i8> %0, <2 x i8> <i8 7, i8 poison>)
  ret <2 x i8> %2
}

declare <2 x i8> @llvm.fshl.v2i8(<2 x i8>, <2 x i8>, <2 x i8>)
