; RUN: opt -S -slp-threshold=-100 -slp-revec -passes=slp-vectorizer %s
define <2 x i1> @f() {
  %v1 = icmp eq <2 x i16> zeroinitializer, zeroinitializer
  %v2 = icmp eq <2 x i16> zeroinitializer, zeroinitializer
  %v3 = icmp eq <2 x i16> zeroinitializer, zeroinitializer
  %v4 = icmp eq <2 x i16> zeroinitializer, zeroinitializer
  %v5 = xor <2 x i1> %v1, %v1
  %v6 = xor <2 x i1> %v5, %v2
  %v7 = xor <2 x i1> %v6, %v3
  %r = xor <2 x i1> %v7, %v4
  ret <2 x i1> %r
}
