using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Waymesh.Tests
{
    /// <summary>Runs each public method of the classes whose names end with Tests.</summary>
    internal static class Program
    {
        private static int Main()
        {
            var tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods().Where(method => method.IsStatic))
                .ToList();
            int failures = 0;
            foreach (var test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException error)
                {
                    failures++;
                    Console.Error.WriteLine($"{test.Name}: {error.InnerException}");
                }
            }
            Console.WriteLine(
                $"{tests.Count - failures} of {tests.Count} passed on {RuntimeInformation.FrameworkDescription}");
            return failures == 0 && tests.Count > 0 ? 0 : 1;
        }
    }
}
