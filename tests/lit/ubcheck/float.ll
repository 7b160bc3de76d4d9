; RUN: %exits 1 ubcheck --timeout 20 %s | FileCheck %s

; CHECK: @src_times_one: correct{{$}}
define float @src_times_one(float %x) {
  %r = fmul float %x, 1.0
  ret float %r
}
define float @tgt_times_one(float %x) {
  ret float %x
}

; CHECK: @src_times_one_back: incorrect (value){{$}}
define float @src_times_one_back(float %x) {
  ret float %x
}
define float @tgt_times_one_back(float %x) {
  %r = fmul float %x, 1.0
  ret float %r
}

; CHECK: @src_plus_zero: incorrect (value){{$}}
define double @src_plus_zero(double %x) {
  %r = fadd double %x, 0.0
  ret double %r
}
define double @tgt_plus_zero(double %x) {
  ret double %x
}

; CHECK: @src_plus_zero_nsz: correct{{$}}
define double @src_plus_zero_nsz(double %x) {
  %r = fadd nsz double %x, 0.0
  ret double %r
}
define double @tgt_plus_zero_nsz(double %x) {
  ret double %x
}

; CHECK: @src_signs: correct{{$}}
define float @src_signs(float %x, float %y) {
  %n = fneg float %x
  %p = fmul float %n, %y
  %r = fneg float %p
  ret float %r
}
define float @tgt_signs(float %x, float %y) {
  %r = fmul float %y, %x
  ret float %r
}

; CHECK: @src_add_nnan: incorrect (poison){{$}}
define half @src_add_nnan(half %x) {
  %r = fsub half %x, %x
  ret half %r
}
define half @tgt_add_nnan(half %x) {
  %r = fsub nnan half %x, %x
  ret half %r
}

; CHECK: @src_nofpclass: correct{{$}}
define float @src_nofpclass(float %x) {
  %r = call float @llvm.fabs.f32(float %x)
  ret float %r
}
define nofpclass(nnorm) float @tgt_nofpclass(float %x) {
  %r = call float @llvm.fabs.f32(float %x)
  ret float %r
}

; CHECK: @src_either_fusion: correct{{$}}
define float @src_either_fusion(float noundef %x) {
  %r = call nnan float @llvm.fmuladd.f32(float %x, float %x, float 0xFFF0000000000000)
  ret float %r
}
define float @tgt_either_fusion(float noundef %x) {
  %y = freeze float %x
  %r = call nnan float @llvm.fmuladd.f32(float %y, float %y, float 0xFFF0000000000000)
  ret float %r
}

; CHECK: @src_reassociate: unknown:
define half @src_reassociate(half noundef %x) {
  %a = fadd reassoc half %x, 1.0
  %r = fadd reassoc half %a, 2.0
  ret half %r
}
define half @tgt_reassociate(half noundef %x) {
  %r = fadd reassoc half %x, 3.0
  ret half %r
}

; CHECK: @src_gain_reassoc: unknown:
define half @src_gain_reassoc(half noundef %x) {
  %r = fadd half %x, 3.0
  ret half %r
}
define half @tgt_gain_reassoc(half noundef %x) {
  %r = fadd reassoc half %x, 3.0
  ret half %r
}

; CHECK: @src_idle_undef: {{incorrect|unknown}}
define noundef float @src_idle_undef(float noundef %x, i1 noundef %c) {
  %v = select i1 %c, float %x, float undef
  %r = fneg nsz float %v
  ret float %r
}
define float @tgt_idle_undef(float noundef %x, i1 noundef %c) {
  %z = fcmp oeq float %x, 0.0
  %n = fneg float %x
  %r = select i1 %z, float 42.0, float %n
  ret float %r
}

; The target's choice of sign lasts as the source's does, since the undef is in the arm that is not taken.
; CHECK: @src_idle_in_target: {{correct|unknown}}
define float @src_idle_in_target(float %x) {
entry:
  %zero = fcmp oeq float %x, 0.0
  br i1 %zero, label %then, label %end
then:
  br label %end
end:
  %r = phi nsz float [ undef, %entry ], [ %x, %then ]
  ret float %r
}
define float @tgt_idle_in_target(float %x) {
  %zero = fcmp oeq float %x, 0.0
  %r = select nsz i1 %zero, float %x, float undef
  ret float %r
}
