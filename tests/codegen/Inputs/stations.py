"""Prints a line of so many stations. The third part goes through each of them twice."""
import sys

print("GENERATE 1000,,,3\nASSIGN Done,0")
for n in range(1, int(sys.argv[1]) + 1):
    print(f"Station{n} QUEUE Line{n}\nSEIZE Machine{n}\nDEPART Line{n}\nADVANCE {n}\n"
          f"RELEASE Machine{n}\nASSIGN Done+,(XN1=3)\n"
          f"TEST E (P$Done@2),0,Station{n}")
print("TERMINATE 1\nSTART 3")
