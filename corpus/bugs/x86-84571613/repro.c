int printf(const char *, ...);

__attribute__((weak)) float f(float x0, float x1) {
  float v2 = __builtin_elementwise_maximumnum(x0, (0x1p-1f));
  float v3 = __builtin_elementwise_minimumnum(x1, v2);
  return v3;
}

int main(void) {
  float result = f((-0x1p-1f), (float)__builtin_nan(""));
  printf(result == result ? "%a\n" : "nan\n", (double)result);
}
