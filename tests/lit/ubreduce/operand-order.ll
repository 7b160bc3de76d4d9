; LLVM 19 swaps the two conditions, and LLVM 22 does not. Their outputs are otherwise the same, so the test must tell the values apart.
; REQUIRES: opt-19, opt-22
; RUN: rm -rf %t && ubreduce %s --opt opt-19 --passes slp-vectorizer --report %t -o %t.ll
; RUN: opt-19 -S -passes=slp-vectorizer %t/test.ll | not FileCheck %t/test.ll
; RUN: opt-22 -S -passes=slp-vectorizer %t/test.ll | FileCheck %t/test.ll
define i1 @all_of(i16 %a, i16 %b) {
  %first = icmp ult i16 %a, 9
  %second = icmp ult i16 %b, 9
  %both = select i1 %first, i1 %second, i1 false
  %again = select i1 %both, i1 %second, i1 false
  %all = select i1 %again, i1 %second, i1 false
  ret i1 %all
}
